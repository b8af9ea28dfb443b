sgs.skill("qiangxi"):active({
  limit = "phase",
  discard = { min = 0, max = 1, type = "weapon" },
  targets = { range = "attack" },
  valid = function(me, choice)
    return choice.card or me.hp > 0
  end,
  run = function(me, choice)
    if not choice.card then
      me:lose_hp(1)
    end
    me:deal_damage(choice.target, 1)
  end,
})
