-- Check the lease, write what a load produced, release the lease and announce the keys.
-- KEYS: the clock, the lease, then each entry followed by its marks and each record's stream.
-- The loader's own entry is first.
-- ARGV: the token, the load's stamp, the channel, then six for each entry (see `writes`) followed
-- by three for each of its records.
local token, stamp, channel = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if redis.call('GET', KEYS[2]) ~= token then return 0 end

local writes, at, i = {}, 3, 4
while i <= #ARGV do
  local last_mark, records = at + ARGV[i + 1], {}
  for n = 1, tonumber(ARGV[i + 5]) do
    local name, body, lifetime = unpack(ARGV, i + 3 + 3 * n, i + 5 + 3 * n)
    records[n] = {stream = KEYS[last_mark + n], name = name, body = body, lifetime = lifetime}
  end
  writes[#writes + 1] = {
    key = ARGV[i], entry = KEYS[at], marks = {unpack(KEYS, at + 1, last_mark)},
    seen = tonumber(ARGV[i + 2]), body = ARGV[i + 3], lifetime = ARGV[i + 4], records = records,
  }
  at, i = last_mark + #records + 1, i + 6 + 3 * #records
end

-- Each append drops a few records that are too old. MINID would need Redis 6.2.
local function append(record, now)
  redis.call('XADD', record.stream, '*', 'record', record.body)
  local oldest = string.format('%.0f', math.max(0, math.floor(now / 1000) - record.lifetime))
  for _, old in ipairs(redis.call('XRANGE', record.stream, '-', oldest, 'COUNT', 10)) do
    redis.call('XDEL', record.stream, old[1])
  end
end

-- One purge since the load began discards all of it. So does the loss of a mark that the claim
-- made, since that may have recorded a purge. A mark that is merely new costs its own entry alone.
for i, write in ipairs(writes) do
  for _, mark in ipairs(write.marks) do
    local valid, _, probe = read_mark(mark)
    local is_newer = valid and stamp < valid
    if (is_newer and valid <= probe) or (i == 1 and (is_newer or not valid)) then
      redis.call('DEL', KEYS[2])
      return 0
    end
    write.is_outdated = write.is_outdated or is_newer
  end
end

local now, written = next_stamp(), {}
for _, write in ipairs(writes) do
  local header = redis.pcall('GETRANGE', write.entry, 0, 63)
  if type(header) ~= 'string' or not header:find('^' .. ('%d'):rep(32)) then header = '' end
  local stored, version = tonumber(header:sub(1, 16)), tonumber(header:sub(17, 32)) or 0

  -- Leave what another load has written, if it began later or this one has not seen it.
  local is_later = stored and stamp < stored and stored < now
  local is_unseen = stored and write.seen and write.seen ~= stored
  if not (is_later or is_unseen or write.is_outdated) then
    if header:sub(33) ~= write.body:sub(1, 32) then  -- the digests differ
      version = math.max(version + 1, math.floor(now / 1000))
    end
    local entry = digits(stamp) .. digits(version) .. write.body
    redis.call('SET', write.entry, entry, 'PX', write.lifetime)
    for _, mark in ipairs(write.marks) do keep_mark(mark, stamp, write.lifetime) end
    written[#written + 1] = write.key
    for _, record in ipairs(write.records) do
      append(record, now)
      written[#written + 1] = record.name
    end
  end
end

redis.call('DEL', KEYS[2])
redis.call('PUBLISH', channel, table.concat(written, ' '))
return 1
