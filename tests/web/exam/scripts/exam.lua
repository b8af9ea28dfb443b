sgs.skill("exam"):on("game_start", {
  ask = true,
  run = function(me)
    local other = me.others[1]
    me:add_mark("went_" .. me:choose_option({ "left", "right" }))
    me:ask_arrange(game:peek(3))
    me:draw(2)
    me:take(me:choose_cards({ from = game:reveal(3), zone = "processing" }))
    me:ask_share(game:peek(2))
    me:take(me:choose_from(other))
    me:pindian(other)
    me:ask_discard(2)
    me:choose_player(me.others):add_mark("chosen")
    if me:confirm() then
      me:ask_response("jink")
    end
  end,
})
