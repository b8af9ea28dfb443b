-- Basic cards that you would discard in your discard phase are stored, and used like hand cards.
local larder = sgs.skill("larder", { compulsory = true })

larder:modify("pile_as_hand", "stores")

larder:on("cards_moving", {
  phase = "discard",
  discarded = "hand",
  run = function(me, move)
    local basics = move:discarded(me, "hand"):filter({ type = "basic" })
    move:redirect(basics, { player = me, pile = "stores" })
  end,
})
