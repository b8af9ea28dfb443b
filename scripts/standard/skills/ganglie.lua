sgs.skill("ganglie"):on("damage_taken", {
  run = function(me, damage)
    local source = damage.source
    if me:judge().suit ~= "heart" and source then
      if not source:ask_discard({ count = 2, from = "hand", optional = true, prompt = "or_take_damage" }) then
        me:deal_damage(source, 1)
      end
    end
  end,
})
