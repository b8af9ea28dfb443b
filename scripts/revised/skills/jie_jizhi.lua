sgs.skill("jie_jizhi"):on("card_used", {
  card = { type = { "trick", "delayed_trick" } },
  run = function(me)
    local top = game:peek(1)[1]
    me:show(top)
    if top.type ~= "basic" then
      me:take(top, { visible = true })
      return
    end
    local traded = me:choose_cards({ from = "hand", optional = true, prompt = "trade_for_shown_card" })
    if traded then
      game:move_together({ { cards = top, to = me }, { cards = traded, to = "draw_pile" } }, { reason = "swap" })
    else
      game:move(top, "discard_pile")
    end
  end,
})
