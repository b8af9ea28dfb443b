sgs.skill("zhenlie"):on("became_target", {
  cost = { hp = 1 },
  when = function(me, aim)
    return aim.user ~= me and (aim.card:is("slash") or aim.card.type == "trick")
  end,
  run = function(me, aim)
    aim:make_ineffective()
    me:discard(me:choose_from(aim.user, "cards", { discardable = true }))
  end,
})
