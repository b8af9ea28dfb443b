local anywhere = { ignore_range = true }

sgs.skill("shuangren"):on("phase_start", {
  phase = "play",
  targets = {
    where = function(me, target)
      return me:can_pindian(target)
    end,
  },
  run = function(me, _, choice)
    local pindian = me:pindian(choice.target)
    if not (pindian and pindian.winner == me) then
      game:end_phase()
      return
    end
    local victims = choice.target.allies:with(choice.target):filter(function(player)
      return me:can_use("slash", player, anywhere)
    end)
    local victim = me:choose_player(victims, { prompt = "whom_to_slash" })
    if victim then
      me:use_card("slash", victim, anywhere)
    end
  end,
})
