---@param id string
---@return boolean
local function has_lord_skill(id)
  return game:general(id).skills:any(function(skill)
    return game:tags(skill).lord
  end)
end

local identity = sgs.mode("identity", {
  -- Or statistics would credit the generals with lord skills with what is due to the role.
  deals_evenly = true,
  choose_generals = function()
    -- Looking through the pool would cost every simulated game some time.
    if game.players:all(function(player)
      return player.general ~= nil
    end) then
      return
    end
    local lords = game:shuffle(game.unused_generals:filter(has_lord_skill))
    local offered = { lords[1], lords[2], lords[3] }
    game:offer_generals(game.players:filter({ role = "lord" }), 5 - #offered, offered)
    game:offer_generals(game.players, #game.players < 10 and 3 or 2)
  end,
  winners = function()
    local living = game.all_players:filter({ dead = false })
    if game.all_players:any({ role = "lord", dead = true }) then
      local renegade_is_alone = #living == 1 and living[1].role == "renegade"
      return renegade_is_alone and living or game.all_players:filter({ role = "rebel" })
    elseif living:all({ side = "lord" }) then
      return game.all_players:filter({ side = "lord" })
    end
  end,
})

-- The priority puts the bonus ahead of skills that look at hp.
identity:on("generals_revealed", {
  priority = 1,
  run = function()
    local lord = game.players:find({ role = "lord" })
    if lord and #game.players >= 5 then
      lord:add_max_hp(1)
      lord:set_hp(lord.hp + 1)
    end
  end,
})

identity:on("after_death", {
  run = function(dead, death)
    local killer = death.killer
    if killer and dead.role == "rebel" then
      killer:draw(3)
    elseif killer and killer.role == "lord" and dead.role == "loyalist" then
      killer:discard(killer.cards)
    end
  end,
})
