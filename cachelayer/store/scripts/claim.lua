-- Take a lease and begin a load. Returns the token that now holds the lease, and the load's stamp.
-- KEYS: the clock, the lease, then the marks of the loader's own entry.
local token, lifetime, over = unpack(ARGV)

-- `over` is the one token to replace, '*' for any, or '' for a lease that is free or queued.
local held = redis.call('GET', KEYS[2]) or ''
local is_idle = held == '' or held:sub(1, 1) == 'q'
if not (over == '*' or over == held or (over == '' and is_idle)) then return {held, '0'} end

redis.call('SET', KEYS[2], token, 'PX', lifetime)
local stamp = next_stamp()
for i = 3, #KEYS do keep_mark(KEYS[i], stamp, lifetime) end
return {token, digits(stamp)}
