local masks = sgs.mode("pairs_masks", {
  stacks_skills = true,
  could_have = function(_, main, deputy)
    return main ~= deputy
  end,
  opening = function()
    game:deal_generals("offer", 2, { players = game.players })
    for _, player in ipairs(game.players) do
      local dealt = player:generals("offer")
      player:set_generals(dealt[1], dealt[2], { hidden = true })
    end
  end,
  winners = function()
    if #game.players == 1 then
      return game.players
    end
  end,
})

masks:on("table_set", {
  run = function()
    for _, player in ipairs(game.players) do
      player:set_starting_hp(6, 5)
    end
  end,
})

masks:on("phase_start", { phase = "start", reveals = "main" })
masks:on("phase_start", { phase = "start", reveals = "deputy" })

masks:on("general_turned_up", {
  run = function(player, event)
    player:remember("turned_up", event.shown and "shown" or event.position)
  end,
})

masks:on("general_revealed", {
  when = function(player)
    return #player.hidden == 0 and player.deputy ~= nil
  end,
  run = function(player)
    player:draw(1)
  end,
})

sgs.skill("pairs_seal"):modify("cannot_reveal", {
  whose = "other",
  value = function()
    return true
  end,
})

sgs.skill("pairs_hide"):active({
  targets = { others = true },
  run = function(_, choice)
    choice.target:hide(choice.target:position_of("mashu") or "main")
  end,
})

sgs.skill("pairs_peek"):active({
  targets = { others = true },
  run = function(me, choice)
    me:look_at_general(choice.target, "deputy")
  end,
})

sgs.skill("pairs_unmask"):active({
  targets = { others = true },
  run = function(_, choice)
    if choice.target.can_reveal and choice.target:hidden_general("main") then
      choice.target:reveal("main")
    end
  end,
})

sgs.skill("pairs_expose"):active({
  targets = { others = true },
  run = function(_, choice)
    choice.target:show_generals()
  end,
})

sgs.skill("pairs_strike"):active({
  targets = { others = true },
  run = function(_, choice)
    choice.target:lose_skills_of("main")
  end,
})
