-- Makes wrk request the paths of a file in turn, and print its figures as JSON.
local requests, position = {}, 0

function init(arguments)
  for path in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("GET", path)
  end
end

function request()
  position = position % #requests + 1
  return requests[position]
end

function done(summary, latency)
  local errors = summary.errors.status + summary.errors.timeout + summary.errors.connect
  print(string.format("[%f, %f, %d]", summary.requests / summary.duration * 1e6, latency:percentile(99) / 1000, errors))
end
