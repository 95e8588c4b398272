-- Processor time for whole-piece work on an 80 mm ball: glaise run bench/pieces.lua
local function time(name, work)
  local start = os.clock()
  work()
  print(("| %s | %.1f |"):format(name, os.clock() - start))
end

local clay = glaise.clay{ cell = 0.5 }:add(glaise.sphere{ radius = 40 })
clay:stroke{ radius = 6, path = { {0, 50, 0}, {0, 38, 0}, {14, 34, 5} } }
time("Refine from 0.5 mm", function() clay:resample{ cell = 0.1 } end)
time("Coarsen to 0.2 mm", function() clay:copy():resample{ cell = 0.2 } end)
time("Coarsen to 0.5 mm", function() clay:copy():resample{ cell = 0.5 } end)
time("Quarter turn", function() clay:copy():move{ rotate = { axis = {0, 0, 1}, degrees = 90 } } end)
time("Oblique turn", function() clay:copy():move{ rotate = { axis = {1, 2, 1}, degrees = 33 } } end)
time("Join a copy, with a blend of 3 mm", function() clay:copy():join(clay, { offset = {30, 0, 0}, blend = 3 }) end)
time("Hollow to 2 mm", function() clay:copy():hollow{ wall = 2, drain_radius = 2 } end)
time("Cut by a plane", function() clay:cut{ normal = {1, 2, 3} } end)
time("Split", function() clay:split() end)
