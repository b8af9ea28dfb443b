sgs.card("fire_attack", {
  targets = { holding = "hand" },
  effect = function(me, aim)
    local shown = aim.target:choose_cards({ from = "hand", prompt = "show_to_fire_attack" })
    aim.target:show(shown)
    local suit = shown and shown[1] and shown[1].suit
    if suit and me:ask_discard({ from = "hand", suit = suit, optional = true, prompt = "match_the_suit" }) then
      me:deal_damage(aim.target, 1)
    end
  end,
})
