sgs.skill("jiefan", { limited = true }):active({
  targets = 1,
  run = function(_, choice)
    local besiegers = game.players:filter(function(player)
      return player:reaches(choice.target)
    end)
    for _, player in ipairs(besiegers) do
      if player.alive and not player:ask_discard({ type = "weapon", optional = true, prompt = "weapon_or_draw" }) then
        choice.target:draw(1)
      end
    end
  end,
})
