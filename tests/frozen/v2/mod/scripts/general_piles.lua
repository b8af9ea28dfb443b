local function winners()
  local side = game.players[1].side
  return game.players:all({ side = side }) and game.all_players:filter({ side = side }) or nil
end

local function team_of(player)
  return game.players:filter({ side = player.side })
end

local function is_of_shu(general)
  return game:general(general).kingdom == "shu"
end

sgs.mode("relay", {
  winners = winners,
  opening = function()
    local captain, mate, rival = game.players[1], game.players[2], game.players[3]
    game:deal_generals("draft", 4, { visible = true })
    game:deal_generals("draft", 2)
    for _, player in ipairs({ captain, rival, captain, rival, captain }) do
      game:pick_generals(player, { from_game = "draft", to = "picks" })
    end
    game:clear_generals("draft")
    game:pick_generals(mate, { from = "picks", by = captain, secret = true, visible = team_of })
    game:pick_generals({ captain, rival }, { from = "picks", secret = true, prompt = "first" })
    game:pick_generals({ captain, rival }, { from = "picks", to = "reserves", secret = true })

    game:deal_generals("offer", 2, { players = mate, where = is_of_shu, visible = team_of, keep = true })
    game:pick_generals(mate, { from = "offer", to = "reserves", where = is_of_shu })
    rival:add_generals("reserves", mate:take_general("offer"), { visible = true })
    game:set_mark("waiting", #rival:generals("reserves"))
  end,
})

sgs.mode("even", {
  winners = function()
    return #game.players == 1 and game.players or nil
  end,
  deals_evenly = true,
  choose_generals = function()
    game:offer_generals(game.players, 2)
  end,
})
