local OFFERED = 5
local OFFERED_WITH_LORD_SKILLS = 3

---@type table<any, fun(main: integer, deputy: integer): integer>
local HP_RULES = {
  average = function(main, deputy)
    return math.floor((main + deputy) / 2)
  end,
  sum_minus_3 = function(main, deputy)
    return math.max(main + deputy - 3, 1)
  end,
  min = math.min,
  max = math.max,
  sum = function(main, deputy)
    return main + deputy
  end,
}

--- Gives a player who shows two generals their hp by the table's rule.
---@param player Player
---@param bonus integer
local function give_hp(player, bonus)
  if player.general and player.deputy then
    local main = game:general(player.general)
    local deputy = game:general(player.deputy)
    local rule = HP_RULES[game:option("dual_generals")]
    player:set_starting_hp(rule(main.max_hp, deputy.max_hp) + bonus, rule(main.hp, deputy.hp) + bonus)
  end
end

---@param id string
---@return boolean
local function has_lord_skill(id)
  return game:general(id).skills:any(function(skill)
    return game:tags(skill).lord
  end)
end

--- The players pick twice from their offers, all at once, and show both picks. The rest can be offered again.
---@param players List<Player>
local function pick_pairs(players)
  game:pick_generals(players, { from = "offer" })
  game:pick_generals(players, { from = "offer" })
  for _, player in ipairs(players) do
    local picks = player:generals("starting")
    player:set_generals(picks[1], picks[2])
    player:clear_generals("offer")
    give_hp(player, 0)
  end
end

local dual_generals = sgs.option("dual_generals", {
  choose_generals = function()
    local lords = game.players:filter(function(player)
      return player.role == "lord"
    end)
    for _, lord in ipairs(lords) do
      game:deal_generals("offer", OFFERED_WITH_LORD_SKILLS, { players = lord, where = has_lord_skill })
      game:deal_generals("offer", OFFERED - #lord:generals("offer"), { players = lord })
    end
    pick_pairs(lords)

    local others = game.players:without(lords)
    game:deal_generals("offer", OFFERED, { players = others })
    pick_pairs(others)
  end,
})

dual_generals:on("table_set", {
  run = function()
    for _, player in ipairs(game.players) do
      give_hp(player, 0)
      player:remember("awaits_hp", player.concealed or nil)
    end
  end,
})

-- A concealed pair enters with its average hp and any lord's bonus. The priority puts this ahead of skills.
dual_generals:on("general_entered", {
  priority = 100,
  when = function(player)
    return player:recall("awaits_hp")
  end,
  run = function(player)
    player:remember("awaits_hp", nil)
    if player.general and player.deputy then
      local average = HP_RULES.average(game:general(player.general).max_hp, game:general(player.deputy).max_hp)
      give_hp(player, math.max(player.max_hp - average, 0))
    end
  end,
})
