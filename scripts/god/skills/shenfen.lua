sgs.skill("shenfen"):active({
  limit = "phase",
  cost = { mark = "wrath", count = 6 },
  run = function(me)
    for _, other in ipairs(me.others) do
      me:deal_damage(other, 1)
    end
    for _, other in ipairs(me.others) do
      other:discard(other.equipment)
    end
    for _, other in ipairs(me.others) do
      other:ask_discard({ count = 4, from = "hand" })
    end
    me:turn_over()
  end,
})
