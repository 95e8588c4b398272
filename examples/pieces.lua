-- A bear's head, made from one half, hollowed for printing, and then cut open to show the wall.
local head = glaise.clay{ cell = 0.6 }
head:add(glaise.ellipsoid{ radii = {24, 21, 20} })
head:add(glaise.ellipsoid{ center = {0, -6, 17}, radii = {10, 8, 9} }, { blend = 4 })
head:add(glaise.ellipsoid{ center = {0, -3, 25}, radii = {4, 2.6, 2.6} }, { blend = 1 })

local ear = glaise.clay{ cell = 0.6 }:add(glaise.ellipsoid{ radii = {8.5, 8.5, 4} })
ear:carve(glaise.sphere{ center = {0, 0, 6}, radius = 6 }, { blend = 2 })
head:paste(ear, { offset = {17, 18, 0}, rotate = { axis = {0, 1, 0}, degrees = 15 }, blend = 3 })

head:resample{ cell = 0.25 }
head:stroke{ radius = 3, path = { {9, 5, 24}, {9, 5, 18.5} } }
head:add(glaise.sphere{ center = {9, 5, 16.5}, radius = 2 })
head:make_symmetric{ normal = {1, 0, 0} }
head:cut{ at = {0, -18, 0}, normal = {0, 1, 0}, keep = "front" }
head:hollow{ wall = 2.5, drain_radius = 3, drains = { {0, -18, 0} } }

local halves = head:copy():cut{ normal = {0, 0, 1} }:split()
halves[2]:move{ offset = {58, 0, 0} }
return head, halves[2]
