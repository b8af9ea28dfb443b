sgs.skill("fan"):on("card_declared", {
  card = { name = "slash", element = "normal" },
  run = function(_, use)
    use:change_card("fire_slash")
  end,
})
