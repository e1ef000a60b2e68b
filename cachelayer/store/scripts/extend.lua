-- Give a lease a new lifetime, if the token still holds it. A lifetime of zero releases it.
-- KEYS: the clock, the lease, then the marks of the loader's own entry, which must last as long.
local token, lifetime = unpack(ARGV)
if redis.call('GET', KEYS[2]) ~= token then return 0 end

for i = 3, #KEYS do outlast(KEYS[i], lifetime) end
return redis.call('PEXPIRE', KEYS[2], lifetime)
