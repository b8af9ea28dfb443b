-- Being asked for the Slash is the choice, so the trigger itself doesn't ask.
sgs.skill("blade"):on("card_offset", {
  card = "slash",
  ask = false,
  run = function(me, aim)
    me:ask_use("slash", { targets = aim.target, ignore_range = true, no_extra_targets = true })
  end,
})
