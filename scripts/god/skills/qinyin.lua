sgs.skill("qinyin"):on("phase_end", {
  phase = "discard",
  when = function(me)
    local discarded = me:history("cards_moved", { discarded = "hand", within = "phase" }):flat_map(function(move)
      return move.by == me and move:discarded(me, "hand") or {}
    end)
    return #discarded >= 2
  end,
  run = function(me)
    local options = game.players:any({ wounded = true }) and { "recover", "lose_hp" } or { "lose_hp" }
    local soothing = me:choose_option(options, { prompt = "for_everyone" }) == "recover"
    for _, player in ipairs(game.players) do
      if soothing then
        player:recover(1)
      else
        player:lose_hp(1)
      end
    end
  end,
})
