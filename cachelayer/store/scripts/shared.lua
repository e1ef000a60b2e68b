-- The start of every script. ../entry.py explains stamps and marks. KEYS[1] is the clock.

local function digits(number) return string.format('%016.0f', number) end

-- Redis's time in microseconds, or more if that would repeat a stamp.
local function next_stamp()
  local time = redis.call('TIME')
  local last = tonumber(redis.call('GET', KEYS[1]) or 0)
  local stamp = math.max(last + 1, time[1] * 1e6 + time[2])
  redis.call('SET', KEYS[1], digits(stamp))
  return stamp
end

-- Returns valid_from, fresh_from and probe_from, or nothing if there is no such mark.
local function read_mark(mark)
  local valid, fresh, probe = string.match(redis.call('GET', mark) or '', '(%d+) (%d+) (%d+)')
  if valid then return tonumber(valid), tonumber(fresh), tonumber(probe) end
end

local function write_mark(mark, valid, fresh, probe)
  redis.call('SET', mark, digits(valid) .. ' ' .. digits(fresh) .. ' ' .. digits(probe), 'KEEPTTL')
end

local function outlast(key, milliseconds)
  if redis.call('PTTL', key) < tonumber(milliseconds) then
    redis.call('PEXPIRE', key, milliseconds)
  end
end

-- Have a mark last at least this long. A new one vouches for nothing before `stamp`.
local function keep_mark(mark, stamp, milliseconds)
  if not read_mark(mark) then write_mark(mark, stamp, 0, 0) end
  outlast(mark, milliseconds)
end

