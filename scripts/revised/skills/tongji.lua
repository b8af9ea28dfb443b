sgs.skill("tongji", { compulsory = true }):modify("cannot_target", {
  whose = "other",
  card = "slash",
  when = function(me, query)
    return me.hand_size > me.hp and query.other ~= me and query.player:reaches(me)
  end,
})
