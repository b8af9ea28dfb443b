sgs.skill("lieren"):on("damage_dealt", {
  card = "slash",
  direct = true,
  when = function(me, damage)
    return me:can_pindian(damage.target)
  end,
  run = function(me, damage)
    local pindian = me:pindian(damage.target)
    if pindian and pindian.winner == me then
      me:take(me:choose_from(damage.target))
    end
  end,
})
