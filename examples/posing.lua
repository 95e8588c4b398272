-- A figure at rest, posed by its joints, and bent by a lattice.
-- Its argument is the cell size.
local figure = glaise.clay{ cell = arg[1] or 1 }
local function limb(from, to, radius, colour)
  figure:add(glaise.capsule{ from = from, to = to, radius = radius }, { blend = 2, colour = colour })
end
limb({0, 50, 0}, {0, 70, 0}, 10, "#c8452f")
figure:add(glaise.sphere{ center = {0, 89, 0}, radius = 9.5 }, { blend = 2, colour = "#e8b68a" })
local X, Z = {1, 0, 0}, {0, 0, 1}
local list = {
  { name = "waist", offset = {0, 9, 0}, axis = Z },
  { name = "chest", offset = {0, 16, 0}, axis = X },
  { name = "neck", offset = {0, 9, 0}, axis = Z },
}
for _, name in ipairs{ "left", "right" } do
  local side = name == "left" and 1 or -1
  limb({side * 5.5, 44, 0}, {side * 8, 5, 0}, 4.6, "#35659c")
  limb({side * 9, 72, 0}, {side * 30, 72, 0}, 3.8, "#e5b33c")
  limb({side * 30, 72, 0}, {side * 44, 72, 0}, 3.5, "#e8b68a")
  figure:add(glaise.sphere{ center = {side * 3.5, 91, 8.4}, radius = 1.5 }, { colour = "#222222" })
  list[#list + 1] = { name = name .. "_shoulder", parent = "chest", offset = {side * 13, 0, 0}, axis = Z }
  list[#list + 1] = { name = name .. "_elbow", offset = {side * 15, 0, 0}, axis = Z }
  list[#list + 1] = { name = name .. "_hip", parent = false, offset = {side * 5.7, -6, 0}, axis = Z }
  list[#list + 1] = { name = name .. "_knee", offset = {side * 1.1, -18, 0}, axis = Z }
end

local rig = figure:rig(glaise.joints(list), { root = { position = {0, 47, 0} } })
local posed = rig:pose{ waist = 15, neck = -20, left_shoulder = 10, left_elbow = 80,
  right_shoulder = 25, right_elbow = 70, left_hip = 65, left_knee = -90 }

local cage = glaise.lattice{ min = {-50, 0, -12}, max = {50, 100, 12}, points = {2, 7, 2} }
cage:place(function(p)
  local turn = p.y / 110
  return { p.x * math.cos(turn) + 12 * math.sin(p.y / 16), p.y * 0.85, p.z + p.x * math.sin(turn) }
end)

return figure:copy():join(posed, { offset = {100, 0, 0} })
  :join(figure:deformed(cage), { offset = {200, 6, 0} })
