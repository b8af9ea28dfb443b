-- What follows from a player's two generals. Their `hp` is in half hearts.
local generals = {}

--- A player's main and deputy, hidden or not. At a prepared table either may be missing.
---@param player Player
---@return string? main
---@return string? deputy
function generals.of(player)
  local main = player.general or player:hidden_general("main")
  local deputy = player.deputy or player:hidden_general("deputy")
  return main, deputy
end

--- The kingdoms that two generals can both count as. One that has none goes with any.
---@param main string
---@param deputy string
---@return List<string>
local function shared_kingdoms(main, deputy)
  local of_main = game:general(main).kingdoms
  local of_deputy = game:general(deputy).kingdoms
  if #of_main == 0 or #of_deputy == 0 then
    return of_main:with(of_deputy)
  end
  return of_main:filter(function(kingdom)
    return of_deputy:contains(kingdom)
  end)
end

--- Most players have one printed kingdom, but a mod's generals may share several.
---@param player Player
---@return List<string>
function generals.printed_kingdoms(player)
  local main, deputy = generals.of(player)
  if not main then
    return sgs.list()
  end
  return shared_kingdoms(main, deputy or main)
end

---@param main string
---@param deputy string
---@return boolean
function generals.can_pair(main, deputy)
  if main == deputy then
    return false
  end
  return #shared_kingdoms(main, deputy) > 0 or game:general(main).kingdom == game:general(deputy).kingdom
end

---@param main string
---@param deputy string
---@return boolean
function generals.are_companions(main, deputy)
  return game:general(main).companions:contains(deputy) or game:general(deputy).companions:contains(main)
end

---@param main string
---@param deputy string
---@return integer
function generals.half_hearts(main, deputy)
  return game:general(main).max_hp + game:general(deputy).max_hp
end

---@param half_hearts integer
---@return integer
local function whole_hearts(half_hearts)
  return math.floor(half_hearts / 2)
end

---@param player Player
function generals.set_hp(player)
  local main, deputy = generals.of(player)
  if main and deputy then
    local max_hp = whole_hearts(generals.half_hearts(main, deputy))
    local hp = whole_hearts(game:general(main).hp + game:general(deputy).hp)
    player:set_starting_hp(max_hp, hp)
  end
end

--- Whether a pair fits all that the others can see of a player. Bots guess hidden generals by it.
---@param player Player
---@param main string
---@param deputy string
---@return boolean
function generals.could_have(player, main, deputy)
  if not generals.can_pair(main, deputy) or whole_hearts(generals.half_hearts(main, deputy)) ~= player.max_hp then
    return false
  end
  local kingdom = player.kingdom
  return not kingdom or kingdom == "careerist" or shared_kingdoms(main, deputy):contains(kingdom)
end

return generals
