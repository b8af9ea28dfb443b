local lihuo = sgs.skill("lihuo")

local backfire = lihuo:effect("backfire")
backfire:on("card_finished", {
  whose = "any",
  when = function(_, use)
    return use == backfire.data and #use.damages > 0
  end,
  run = function(me)
    me:lose_hp(1)
  end,
})

lihuo:on("card_declared", {
  card = { name = "slash", element = "normal" },
  run = function(me, use)
    use:change_card("fire_slash")
    me:arm(backfire, { lasts = use, data = use })
  end,
})

lihuo:modify("extra_targets", { card = "fire_slash", value = 1 })
