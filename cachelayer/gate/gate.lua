-- Admit one call or refuse it. Every window is checked first, and then all are charged or none.
-- Returns a verdict, the seconds to wait, and the factor by which the caller's lifetimes stretch.
-- After the named keys comes one log of calls for each priority, the highest first.
local state, calls, guesses, flying, demand, breaker_key = unpack(KEYS)
local logs = {unpack(KEYS, 7)}
local call = cjson.decode(ARGV[1])
local now, mine, stretch = call.now, call.priority, 1

local function used(log, window)
  return redis.call('ZCOUNT', log, '(' .. (now - window), '+inf')
end

-- Seconds until a sliding window has room for one more.
local function wait(log, limit, window)
  local over = used(log, window) - math.max(1, math.floor(limit))
  if over < 0 then return 0 end
  local oldest = redis.call(
    'ZRANGEBYSCORE', log, '(' .. (now - window), '+inf', 'WITHSCORES', 'LIMIT', over, 1)
  return oldest[2] + window - now
end

local function seconds_until(field)
  return (tonumber(redis.call('HGET', state, field)) or now) - now
end

local function answer(verdict, seconds) return {verdict, tostring(seconds), tostring(stretch)} end

if seconds_until('paused_until') > 0 then return answer('paused', seconds_until('paused_until')) end

-- An open breaker lets one probe through: when its time is up, or for a later purge or refresh.
local breaker = cjson.decode(redis.call('GET', breaker_key) or '{"open_until": 0, "stamp": 0}')
if breaker.open_until > now and call.probe_from <= breaker.stamp then
  return answer('open', breaker.open_until - now)
end
if seconds_until('probing_until') > 0 then return answer('open', 1) end

if mine == #logs then
  local seconds = wait(guesses, call.guesses, 60)
  if seconds > 0 then return answer('guesses', seconds) end
end

-- The calls a second that each priority's recurring loaders would make if nothing held them back.
local wanted, recurs = {}, false
for priority = 1, #logs do wanted[priority] = 0 end
if call.every > 0 then wanted[mine] = 1 / call.every end
local loaders = redis.call('HGETALL', demand)
for i = 1, #loaders, 2 do
  local every, expiry, priority = loaders[i + 1]:match('(%S+) (%S+) ?(%d*)')
  if tonumber(expiry) < now then
    redis.call('HDEL', demand, loaders[i])
  elseif loaders[i] == call.loader then
    recurs = call.every > 0
  else
    priority = tonumber(priority) or 1
    wanted[priority] = wanted[priority] + 1 / every
  end
end

-- Nine tenths of a limit are shared out. The other tenth is a burst that is spent unpaced.
local longest = 0
for _, each in ipairs(call.limits) do
  local limit, window, floors = unpack(each)
  local above, below, owed_below = 0, 0, 0
  for priority, log in ipairs(logs) do
    local count, claim = used(log, window), wanted[priority] * window
    if priority == 1 then claim = claim + count end  -- only its single and first calls
    if priority < mine then
      above = above + math.max(claim, count)
    elseif priority > mine then
      below = below + count
      owed_below = owed_below + math.min(count, floors[priority])
    elseif mine == 1 then
      below = below + count
    end
  end
  local function share(taken)
    local left = math.max(0.9 * limit - above - taken, floors[mine])
    return mine == 1 and left or math.min(left, limit * 2 / 3)
  end

  if mine == 1 then
    longest = math.max(longest, wait(calls, limit, window))
  else
    local allowed = share(owed_below)
    longest = math.max(longest, wait(calls, math.ceil(0.95 * limit), window))
    longest = math.max(longest, wait(logs[mine], allowed, window))
    if above > limit / 2 then  -- a small share is spread over its window, not spent at its start
      longest = math.max(longest, wait(logs[mine], math.max(call.burst, allowed / 5), window / 6))
    end
  end
  if call.every > 0 and used(calls, window) >= limit / 10 then
    -- What others took beyond their floors will be back within one window.
    local function factor(taken) return wanted[mine] * window / math.max(1, share(taken)) end
    stretch = math.max(stretch, factor(owed_below), math.min(factor(below), window / call.every))
  end
end

-- A loader that is refused still wants its calls, so those below it make way.
if call.every > 0 then
  local expiry = now + longest + 2 * call.every * stretch + call.deadline
  redis.call('HSET', demand, call.loader, call.every .. ' ' .. expiry .. ' ' .. mine)
else
  redis.call('HDEL', demand, call.loader)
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
if mine == #logs then charge(guesses, 60) end
if mine > 1 or not recurs then charge(logs[mine], call.history) end
if breaker.open_until > 0 then
  redis.call('HSET', state, 'probing_until', now + call.deadline)
  return answer('probe', 0)
end
return answer('go', 0)
