sgs.skill("beige"):on("damage_taken", {
  whose = "any",
  card = "slash",
  discard = 1,
  when = function(_, damage)
    return damage.target.alive
  end,
  run = function(_, damage)
    local victim, source = damage.target, damage.source
    local suit = victim.alive and victim:judge().suit
    if suit == "heart" then
      victim:recover(1)
    elseif suit == "diamond" then
      victim:draw(2)
    elseif suit == "club" and source then
      source:ask_discard(2)
    elseif suit == "spade" and source then
      source:turn_over()
    end
  end,
})
