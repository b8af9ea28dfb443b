--- Whether a card that is being played is made of `me`'s hand cards.
---@param me Player
---@param card Card
---@return boolean
local function is_from_hand(me, card)
  local spent = sgs.list()
  for _, move in ipairs(game:history("cards_moved", { entering = "processing" })) do
    -- A card that has been played before counts by where it came from the last time.
    spent = spent:without(move.cards):with(move:lost(me, "hand"))
  end
  return #card.parts > 0 and #card.parts:without(spent) == 0
end

sgs.skill("yajiao"):on({ "card_used", "card_responded" }, {
  my_turn = false,
  when = function(me, play)
    return is_from_hand(me, play.card)
  end,
  run = function(me, play)
    local top = game:peek(1)[1]
    me:show(top)
    if top.category == play.card.category then
      local receiver = me:choose_player(game.players, { optional = true, prompt = "give_shown_card" })
      if receiver then
        me:give(top, receiver, { visible = true })
      end
    elseif me:choose_option({ "discard" }, { optional = true, prompt = "drop_shown_card" }) then
      game:move(top, "discard_pile")
    end
  end,
})
