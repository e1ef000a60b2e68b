-- Check the lease, write what a load produced, release the lease and announce the keys.
-- KEYS: the clock, the lease, then each entry followed by its marks. The loader's own is first.
-- ARGV: the token, the load's stamp, the channel, then five for each entry (see `writes`).
local token, stamp, channel = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if redis.call('GET', KEYS[2]) ~= token then return 0 end

local writes, at = {}, 3
for i = 4, #ARGV, 5 do
  local last_mark = at + ARGV[i + 1]
  writes[#writes + 1] = {
    key = ARGV[i], entry = KEYS[at], marks = {unpack(KEYS, at + 1, last_mark)},
    seen = tonumber(ARGV[i + 2]), body = ARGV[i + 3], lifetime = ARGV[i + 4],
  }
  at = last_mark + 1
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
  end
end

redis.call('DEL', KEYS[2])
redis.call('PUBLISH', channel, table.concat(written, ' '))
return 1
