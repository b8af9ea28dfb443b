sgs.skill("gongxin"):active({
  limit = "phase",
  targets = { others = true },
  run = function(me, choice)
    local target = choice.target
    target:show(target.hand, me)
    local heart = me:choose_cards({ from = target.hand, suit = "heart", optional = true, prompt = "show_heart" })
    if not heart then
      return
    end
    target:show(heart)
    if me:choose_option({ "discard_it", "put_on_top" }) == "discard_it" then
      me:discard(heart)
    else
      game:move(heart, "draw_pile", { visible = true })
    end
  end,
})
