sgs.skill("duodao"):on("damage_taken", {
  card = "slash",
  discard = 1,
  when = function(_, damage)
    return damage.source
  end,
  run = function(me, damage)
    me:take(damage.source and damage.source:equipped("weapon"))
  end,
})
