sgs.card("peach", {
  targets = {
    auto = "self",
    where = function(me)
      return me.wounded
    end,
  },
  effect = function(_, aim)
    aim.target:recover(1)
  end,
})
