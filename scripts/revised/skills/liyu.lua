sgs.skill("liyu"):on("damage_dealt", {
  card = "slash",
  when = function(me, damage)
    return damage.target ~= me and damage.target:has_cards()
  end,
  ask = function(_, damage)
    return damage.target
  end,
  targets = {
    others = true,
    where = function(me, target)
      return me:can_use("duel", target)
    end,
  },
  run = function(me, damage, choice)
    me:take(me:choose_from(damage.target))
    me:use_card("duel", choice.target)
  end,
})
