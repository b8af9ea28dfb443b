sgs.skill("qingxi"):on("dealing_damage", {
  card = "slash",
  direct = true,
  when = function(me)
    return me:equipped("weapon")
  end,
  run = function(me, damage)
    local victim = damage.target
    local weapon = assert(me:equipped("weapon"))
    local price = { count = weapon.range, from = "hand", optional = true, prompt = "disarm_or_suffer" }
    if not victim:ask_discard(price) then
      damage:add(1)
    elseif me.equipment:contains(weapon) and victim:can_discard(weapon) then
      victim:discard(weapon)
    end
  end,
})
