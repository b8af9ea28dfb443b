sgs.skill("kuangfu"):on("damage_dealt", {
  card = "slash",
  direct = true,
  when = function(_, damage)
    return damage.target:has_cards("equipment")
  end,
  run = function(me, damage)
    local card = me:choose_from(damage.target, "equipment")
    if card and me:can_receive(card) and me:choose_option({ "discard", "move" }) == "move" then
      me:place(card)
    else
      me:discard(card)
    end
  end,
})
