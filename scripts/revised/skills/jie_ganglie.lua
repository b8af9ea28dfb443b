sgs.skill("jie_ganglie"):on("damage_taken", {
  each = "point",
  when = function(_, damage)
    return damage.source
  end,
  run = function(me, damage)
    local color = me:judge().color
    if color == "red" then
      me:deal_damage(damage.source, 1)
    elseif color == "black" then
      me:discard(me:choose_from(damage.source, "cards", { discardable = true }))
    end
  end,
})
