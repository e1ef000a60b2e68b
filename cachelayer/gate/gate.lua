-- Admit one call or refuse it. Every window is checked first, and then all are charged or none.
-- Returns a verdict, and either the seconds to wait or the factor by which live windows stretch.
local state, calls, others, guesses, flying, demand, breaker_key = unpack(KEYS)
local call = cjson.decode(ARGV[1])
local now = call.now

local function used(log, window)
  return redis.call('ZCOUNT', log, '(' .. (now - window), '+inf')
end

-- Seconds until a sliding window has room for one more.
local function wait(log, limit, window)
  local over = used(log, window) - limit
  if over < 0 then return 0 end
  local oldest = redis.call(
    'ZRANGEBYSCORE', log, '(' .. (now - window), '+inf', 'WITHSCORES', 'LIMIT', over, 1)
  return oldest[2] + window - now
end

local function seconds_until(field)
  return (tonumber(redis.call('HGET', state, field)) or now) - now
end

local function answer(verdict, seconds) return {verdict, tostring(seconds)} end

if seconds_until('paused_until') > 0 then return answer('paused', seconds_until('paused_until')) end

-- An open breaker lets one probe through: when its time is up, or for a later purge or refresh.
local breaker = cjson.decode(redis.call('GET', breaker_key) or '{"open_until": 0, "stamp": 0}')
if breaker.open_until > now and call.probe_from <= breaker.stamp then
  return answer('open', breaker.open_until - now)
end
if seconds_until('probing_until') > 0 then return answer('open', 1) end

-- The calls a second that the live loaders would make if nothing held them back.
local wanted = call.every > 0 and 1 / call.every or 0
local loaders = redis.call('HGETALL', demand)
for i = 1, #loaders, 2 do
  local every, expiry = loaders[i + 1]:match('(%S+) (%S+)')
  if tonumber(expiry) < now then
    redis.call('HDEL', demand, loaders[i])
  elseif loaders[i] ~= call.loader then
    wanted = wanted + 1 / every
  end
end

if call.guess then
  local seconds = wait(guesses, call.guesses, 60)
  if seconds > 0 then return answer('guesses', seconds) end
end

-- Live loaders share nine tenths of a limit, less what others took. The other tenth is a burst
-- that is spent unpaced. Spare calls get what live ones leave, from a quarter to two thirds.
local longest, stretch = 0, 1
for _, pair in ipairs(call.limits) do
  local limit, window = pair[1], pair[2]
  longest = math.max(longest, wait(calls, limit, window))
  if call.spare then
    local left = math.min(math.max(0.9 * limit - wanted * window, limit / 4), limit * 2 / 3)
    longest = math.max(longest, wait(others, math.max(1, math.floor(left)), window))
  elseif call.every > 0 and used(calls, window) >= limit / 10 then
    local share = math.max(0.9 * limit - used(others, window), limit / 10)
    stretch = math.max(stretch, wanted * window / share)
  end
end
if longest > 0 then return answer('budget', longest) end

redis.call('ZREMRANGEBYSCORE', flying, 0, now)
if redis.call('ZCARD', flying) >= call.in_flight then return answer('busy', 1) end

local function charge(log, window)
  redis.call('ZADD', log, now, call.id)
  redis.call('ZREMRANGEBYSCORE', log, 0, now - window)
end

redis.call('ZADD', flying, now + call.deadline, call.id)
charge(calls, call.history)
if call.guess then charge(guesses, 60) end
if call.every > 0 then
  local expiry = now + 2 * call.every * stretch + call.deadline
  redis.call('HSET', demand, call.loader, call.every .. ' ' .. expiry)
else
  charge(others, call.history)
  redis.call('HDEL', demand, call.loader)
end
if breaker.open_until > 0 then
  redis.call('HSET', state, 'probing_until', now + call.deadline)
  return answer('probe', 1)
end
return answer('go', stretch)
