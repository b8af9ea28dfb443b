sgs.skill("jie_kurou"):active({
  limit = "phase",
  discard = 1,
  run = function(me)
    me:lose_hp(1)
  end,
})
