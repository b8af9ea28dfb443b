sgs.skill("qingnang"):active({
  limit = "phase",
  discard = { from = "hand" },
  targets = {
    where = function(_, target)
      return target.wounded
    end,
  },
  run = function(_, choice)
    choice.target:recover(1)
  end,
})
