-- Three square bars, each pinned at its foot: twisted, twisted and bent, and twisted until it tears.
local function bar(x, colour)
  local clay = glaise.clay{ cell = 0.4 }
  clay:add(glaise.box{ center = {x, 33, 0}, size = {14, 66, 14}, rounding = 1.5 }, { colour = colour })
  clay.fluidity = 0 -- the whole bar follows the hand
  return clay:pin{ center = {x, 0, 0}, radius = 13 }
end

local up = {0, 1, 0}

local twisted = bar(-36, "#c8714b")
twisted:grab{ at = {-36, 66, 0}, radius = 13, rotate = { axis = up, degrees = 270 } }

local torn = bar(0, "#e0b04a")
torn:grab{ at = {0, 66, 0}, radius = 13, rotate = { axis = up, degrees = 200 } }
torn:grab{ at = {0, 66, 0}, radius = 13, move = {0, 52, 0} }
assert(torn:parts() == 2)

local bent = bar(36, "#5b8fa8")
bent:grab{ at = {36, 66, 0}, radius = 13, rotate = { axis = up, degrees = 270 } }
bent:grab{ at = {36, 66, 0}, radius = 13, move = {37, -17, 0},
           rotate = { axis = {0, 0, 1}, degrees = -100 } }

return { twisted = twisted, torn = torn, bent = bent }
