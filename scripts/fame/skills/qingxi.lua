sgs.skill("qingxi"):on("dealing_damage", {
  card = "slash",
  direct = true,
  when = function(me)
    return me:equipped("weapon")
  end,
  run = function(me, damage)
    local victim, weapon = damage.target, me:equipped("weapon")
    if
      not victim:ask_discard({ count = weapon.range, from = "hand", optional = true, prompt = "disarm_or_suffer" })
    then
      damage:add(1)
    elseif me.equipment:contains(weapon) and victim:can_discard(weapon) then
      victim:discard(weapon)
    end
  end,
})
