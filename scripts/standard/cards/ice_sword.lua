sgs.skill("ice_sword"):on("dealing_damage", {
  card = "slash",
  direct = true,
  when = function(_, damage)
    return damage.target:has_cards()
  end,
  run = function(me, damage)
    damage:prevent()
    me:discard(me:choose_from(damage.target, "cards", { discardable = true }))
    me:discard(me:choose_from(damage.target, "cards", { discardable = true }))
  end,
})
