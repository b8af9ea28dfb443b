local qianxun = sgs.skill("jie_qianxun")

local withdrawn = qianxun:effect("withdrawn"):on("turn_end", {
  whose = "any",
  once = true,
  run = function(me)
    me:take(me:pile("virtue"))
  end,
})

qianxun:on("card_taking_effect", {
  card = { type = { "trick", "delayed_trick" } },
  when = function(me, aim)
    local is_delayed = aim.use == nil
    return me.hand_size > 0 and (is_delayed or (aim.user ~= me and #aim.use.targets == 1))
  end,
  run = function(me)
    me:add_to_pile("virtue", me.hand, { face_down = true })
    if not me:has_skill(withdrawn) then
      me:arm(withdrawn)
    end
  end,
})
