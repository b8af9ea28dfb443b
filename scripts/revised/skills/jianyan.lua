sgs.skill("jianyan"):active({
  limit = "phase",
  run = function(me)
    local named = me:choose_option({ "basic", "trick", "equipment", "red", "black" })
    local function matches(card)
      return card.category == named or card.color == named
    end
    while #game.draw_pile > 0 or game.discard_pile:any(matches) do
      local card = game:reveal(1):find(matches)
      if card then
        local man = me:choose_player(game.players:filter({ gender = "male" }), { prompt = "give_shown_card" })
        if man then
          man:take(card)
        end
        return
      end
    end
  end,
})
