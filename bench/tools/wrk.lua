-- Asks for the paths on its standard input in turn, and ends with one line of JSON.

function init()
  local paths = {}
  for path in io.lines() do paths[#paths + 1] = path end
  if #paths == 1 then return end -- without a request function wrk makes no Lua call per request
  local requests, turn = {}, 0
  for number, path in ipairs(paths) do requests[number] = wrk.format(nil, path) end
  request = function()
    turn = turn % #requests + 1
    return requests[turn]
  end
end

function done(summary)
  local e = summary.errors
  io.write(string.format(
    '{"requests": %d, "seconds": %f, "received": %.0f, "failures": %d}\n',
    summary.requests, summary.duration / 1e6, summary.bytes,
    e.connect + e.read + e.write + e.status + e.timeout
  ))
end
