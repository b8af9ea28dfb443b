local jiangchi = sgs.skill("jiangchi")

local resting = jiangchi:effect("resting")
resting:modify("cannot_use", { card = "slash" })
resting:modify("cannot_respond", { card = "slash" })

local charging = jiangchi:effect("charging")
charging:modify("card_range", { card = "slash", phase = "play", value = math.huge })
charging:modify("use_limit", { card = "slash", value = 1 })

jiangchi:on("draw_count", {
  run = function(me, draw)
    if draw.amount > 0 and me:choose_option({ "draw_more", "draw_fewer" }) == "draw_fewer" then
      draw:add(-1)
      me:arm(charging, { lasts = "turn" })
    else
      draw:add(1)
      me:arm(resting, { lasts = "turn" })
    end
  end,
})
