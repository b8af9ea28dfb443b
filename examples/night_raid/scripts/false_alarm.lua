sgs.card("false_alarm", {
  targets = { auto = "all", others = true },
  effect = function(me, aim)
    if not aim.target:ask_discard({ optional = true, prompt = "or_user_draws" }) then
      me:draw(1)
    end
  end,
})
