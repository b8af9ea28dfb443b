sgs.skill("feiyang"):on("phase_start", {
  phase = "judge",
  discard = { count = 2, from = "hand" },
  when = function(me)
    return me:has_cards("delayed")
  end,
  run = function(me)
    me:discard(me:choose_from(me, "delayed"))
  end,
})
