sgs.skill("huaiyi"):active({
  limit = "phase",
  when = function(me)
    return me.hand_size > 0
  end,
  run = function(me)
    me:show(me.hand)
    if not me.hand:any({ color = "red" }) or not me.hand:any({ color = "black" }) then
      return
    end
    local discarded = me.hand:filter({ color = me:choose_option({ "red", "black" }, { prompt = "discard_color" }) })
    me:discard(discarded)
    local raid = me:choose({
      targets = { max = #discarded, others = true, holding = "cards" },
      optional = true,
      prompt = "take_one_each",
    })
    local taken = 0
    for _, target in ipairs(game:in_action_order(raid and raid.targets or {})) do
      if me:take(me:choose_from(target)) then
        taken = taken + 1
      end
    end
    if taken >= 2 then
      me:lose_hp(1)
    end
  end,
})
