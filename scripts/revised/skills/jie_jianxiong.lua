sgs.skill("jie_jianxiong"):on("damage_taken", {
  run = function(me, damage)
    local can_take = damage.card and damage.card.zone == "processing"
    if me:choose_option(can_take and { "draw", "take" } or { "draw" }) == "take" then
      me:take(damage.card)
    else
      me:draw(1)
    end
  end,
})
