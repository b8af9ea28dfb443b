sgs.skill("fankui"):on("damage_taken", {
  when = function(_, damage)
    return damage.source and damage.source:has_cards()
  end,
  run = function(me, damage)
    me:take(me:choose_from(damage.source))
  end,
})
