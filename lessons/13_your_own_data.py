# minutes: 45
# teaches: From your own file to odds ratios, a held-out check and a written conclusion

# %% [markdown]
# # 13 · Your own data
#
# Until now we chose the data, and they came clean. Bring a table of your own, with a column that answers
# yes or no. **What goes with a yes, how strongly, and how sure can you be?**
#
# By the end you will have a fitted model, a test of it on rows that it has not seen, and a paragraph that
# you could defend. If you have no file, use ours: 944 American voters, asked in 1996 whether they expected to
# vote for Clinton or for Dole.

# %%
import numpy as np

from logitlab import check, data, explorers, fit, hint, read_table, solution

# %% [markdown]
# ## From a table to $X$
#
# A table needs a row for each example and a name above each column. Here are the voters' columns.
#
# | Column | Meaning |
# |---|---|
# | `vote`, `age` | Clinton or Dole; years |
# | `education`, `income` | Bands, from 1 to 7 and from 1 to 24 |
# | `conservatism` | The voter's own view, from 1 (extremely liberal) to 7 (extremely conservative) |
# | `tv_news` | Days a week that they watch the news |
# | `party` | Democrat, Independent or Republican |

# %% [markdown]
# Numbers go into $X$ as they are. Words cannot, and to number the parties 0, 1 and 2 would claim that they
# lie evenly along a line. So we pick one category as the **baseline**, and give each of the others an
# **indicator**: a feature that is 1 for that category and 0 for the rest. Its weight compares it with the baseline.
#
# **Exercise 1.** `codes` holds a category for each example, numbered from 0 to `count - 1`. Return the
# indicators, with a row for each example and with category 0 as the baseline.


# %% tags=["exercise"]
def indicators(codes, count):
    ### BEGIN SOLUTION
    return np.column_stack([codes == category for category in range(1, count)]).astype(float)
    ### END SOLUTION


check("indicators", indicators)

# %% [markdown]
# ## Choose the question
#
# Each weight compares examples that differ in one feature and are *alike in all the others*. So its meaning
# depends on which others are in the model.
#
# **Predict.** Conservative voters tend to choose Dole. They also tend to be Republicans. If we leave `party`
# out of the model, what happens to the weight of `conservatism`?
#
# <details><summary>Answer</summary>
#
# It grows, from 0.79 to 1.22. With `party` in, it compares voters of the same party. With `party` out, it
# also gets the credit for the party that goes with it. Neither weight is wrong: they answer different questions.
#
# </details>

# %% [markdown]
# Below is a **forest plot**. Each dot is an odds ratio and each line is its 95% interval. To make features
# comparable, a number takes a step of one standard deviation, which is written beside its name. Hold Ctrl (⌘ on a Mac)
# and click a feature to take it out or put it back. **Which odds ratios move when another feature leaves?**

# %% tags=["figure", "slide"]
study = explorers.own_data(data.path("anes"))
study

# %% [markdown]
# An odds ratio moves most when its feature is related to the one that left. A hollow dot has an interval that
# includes 1, so these data do not settle even its direction.
#
# **Now bring your own file**: CSV, TSV or xlsx. Press *Upload*, or put its path in the cell above, as in
# `explorers.own_data("patients.xlsx")`. Pick the outcome, and the class that counts as $y = 1$. Then click the next
# code cell and choose *Run ▸ Run Selected Cell and All Below*. Do that again whenever you change the form.
#
# An upload lasts until its cell is run again. For work that you will come back to, or a file over 10 MB, use a path.

# %% [markdown]
# Before you believe any fit, look at what was read. Are the numbers the size that you expect?

# %%
study.table.head()

# %% [markdown]
# ## When there is no answer
#
# Some tables have no best fit. `fit` then says why, and gives no coefficients. Most of the reasons are familiar. It leaves
# out constant columns and identifiers by itself, and tells you that it did.
#
# | What it finds | Why that matters | What to do |
# |---|---|---|
# | A single class | The best probability is 0 or 1 ([03](03_bernoulli_likelihood.ipynb)) | Find rows of the other class |
# | A constant column, or **collinear** ones, where some give another exactly | The valley has a flat floor ([07](07_learning_rate.ipynb)) | Leave one out |
# | Separation, or more columns than rows | The weights run away ([08](08_regularization.ipynb)) | Use fewer columns, or a penalty |
# | An identifier, such as a name | A weight for each row is pure overfitting ([08](08_regularization.ipynb)) | Leave it out |

# %% [markdown]
# A penalty here acts on the weights in each column's own units, so first put the columns on a common scale.
#
# Separation is **complete** when a boundary divides the classes, and **quasi-complete** when it does so apart from
# rows that lie on it. The second kind is common, since one small category is enough.
#
# **Exercise 2.** Of 500 patients, three went to a small clinic, and all three recovered. `fit` reports quasi-complete
# separation. Another program prints a weight of 21 for that clinic. What should you do?
#
# - **a**: Report the 21, since that program converged and this one did not.
# - **b**: Collect more patients from the other clinics, and fit again.
# - **c**: Merge the clinic with a similar one, and say so.
# - **d**: Delete patients who recovered until the message goes away.

# %% tags=["exercise"]
### BEGIN SOLUTION
choice = "c"
### END SOLUTION

check("separated_clinic", choice)

# %% [markdown]
# ## Read the table
#
# `fit` repeats your Newton step from lesson 10 until the scores stop moving, and takes the standard errors from the
# Hessian. Without the form, you would write `fit(read_table("patients.xlsx"), "recovered")`.

# %% tags=["result"]
result = fit(study.table, study.target, study.features, study.positive, study.lam)
result

# %% [markdown]
# Read the lines above the table first. If the wrong class is positive, every sign is reversed. If many rows were
# dropped, ask who they were: people who skip a question are seldom like those who answer it.
#
# These weights are for one unit of each column, so a small one need not be unimportant. A year of age is a small
# step, and ten years may tell the story better.
#
# **Exercise 3.** From a weight and its standard error, return the 95% interval for the odds ratio of a rise of `step`
# units. Give the lower end first.


# %% tags=["exercise"]
def odds_interval(coef, se, step):
    ### BEGIN SOLUTION
    return np.exp(step * (coef - 1.96 * se)), np.exp(step * (coef + 1.96 * se))
    ### END SOLUTION


check("odds_interval", odds_interval)

# %% [markdown]
# **Exercise 4.** A feature has an odds ratio of 3. Someone without it has a probability of 0.2. What is the
# probability for someone who has it, and is otherwise the same?

# %% tags=["exercise"]
### BEGIN SOLUTION
probability = (3 * 0.2 / 0.8) / (1 + 3 * 0.2 / 0.8)
### END SOLUTION

check("odds_to_probability", probability)

# %% [markdown]
# ## A second opinion
#
# `result.X` and `result.y` hold the design matrix and the labels, so any library can check us. We ask statsmodels,
# or scikit-learn if you chose a penalty. (If it warns that it did not converge, look for a column of huge or tiny
# numbers. `fit` scales each column while it works, and they do not.)

# %% tags=["result"]
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression

if result.lam == 0:
    library = sm.Logit(result.y, result.X).fit(disp=False)
    theirs = {"statsmodels": library.params, "its SE": library.bse}
else:
    library = LogisticRegression(C=1 / result.lam, solver="newton-cholesky", tol=1e-10)
    library.fit(result.X.to_numpy()[:, 1:], result.y)
    theirs = {"scikit-learn": np.append(library.intercept_, library.coef_)}
result.summary[["coef", "se"]].assign(**theirs).map("{:.5g}".format)

# %% [markdown]
# ## Does it predict?
#
# Agreement shows that the arithmetic is right. It does not show that the model is any good. For that we
# cross-validate, as in lesson 08: each row gets its prediction from a fit to the other four fifths. The loss to
# beat is that of a model with no features, which gives everyone the base rate.

# %% tags=["result"]
from sklearn.metrics import log_loss, roc_auc_score

held_out = result.held_out()
auc, loss = roc_auc_score(held_out.y, held_out.h), log_loss(held_out.y, held_out.h)
base_loss = log_loss(held_out.y, np.full(result.rows, held_out.y.mean()))
print(held_out)
print(f"AUC {auc:.3f}; log loss {loss:.3f}, against {base_loss:.3f} with no features")

# %% [markdown]
# If you tried many sets of features and kept the best result, it is now too hopeful, and so are the intervals. And if
# it looks too good, look for a column that was recorded after the outcome.
#
# **Which threshold would suit the costs of your own two mistakes?**

# %%
explorers.threshold(held_out.y, held_out.h, names=(result.negative, result.positive))

# %% [markdown]
# The closer the curve comes to the top left corner, the less you must trade one mistake for the other. That judges
# only the order of the predictions. **Can their values be believed too?**

# %%
explorers.calibration(held_out.y, held_out.h)

# %% [markdown]
# Groups that stray from the diagonal in a steady bend suggest that the log-odds are not straight in some feature. Try
# its logarithm, or add its square. Groups that lie flatter than the diagonal mean too much confidence, and call for
# fewer features or a penalty.
#
# ## Say what you found
#
# **Exercise 5.** In a survey, with age in the model, regular exercise has an odds ratio of 2.0 for sleeping well
# (interval 1.5 to 2.7). Tea has 1.4 (0.8 to 2.4). Which sentence do the data support?
#
# - **a**: At any age, taking up regular exercise doubles your odds of sleeping well.
# - **b**: At the same age, people who exercise are twice as likely to sleep well.
# - **c**: Once age and exercise are allowed for, tea has nothing to do with sleep.
# - **d**: Age and tea being equal, exercisers have about twice the odds of sleeping well.

# %% tags=["exercise"]
### BEGIN SOLUTION
choice = "d"
### END SOLUTION

check("fair_conclusion", choice)

# %% [markdown]
# Now write your own conclusion. Double-click the next cell, and answer each heading in a sentence or two. No program
# checks this one, so give it to someone who has not seen the data, and ask what they take it to mean.

# %% [markdown]
# **The data.** *Who or what are the rows? How many were used, and how many dropped?*
#
# **The finding.** *One or two odds ratios, each with its step or baseline, its interval, and what was held fixed.*
#
# **The check.** *How well did the model predict held-out rows, and against what?*
#
# **The limits.** *What else could explain the finding? To whom might it not apply?*

# %% [markdown]
# <details><summary>A conclusion for the voters</summary>
#
# We modelled the expected vote of 944 respondents to the 1996 American National Election Study, and dropped none.
# Among voters alike in party, age, education, income and news habits, one point further towards conservative on a
# seven-point scale went with 2.2 times the odds of choosing Dole (95% interval 1.8 to 2.7). For age, education and
# television news, the data do not settle the direction.
#
# On held-out rows the AUC was 0.94, and the log loss was 0.31, against 0.68 with no features. These are stated intentions in one
# election. They do not show that a change of views would change a vote, and we treated the bands of income and
# education as evenly spaced.
#
# </details>

# %% [markdown]
# ## Recap
#
# - Words become indicators, and each weight compares like with like: it depends on what else is in the model.
# - Report an odds ratio with its step, its interval and the rows behind it. It is neither a ratio of probabilities nor a cause.
# - Judge the model on held-out rows, for order and for calibration.

# %% [markdown]
# ## The end of the course
#
# We began with 23 flights and a cold morning. We made the log-odds a straight line, and got the sigmoid. We asked which
# line made the data most probable, and got the cross-entropy. Its slope was $(h - y)\,x$, which gave us a way down. Its
# curvature gave us a faster way, and a measure of our doubt.
#
# Those few lines are all that `fit` computes. The rest is what you did for the shuttle: ask where the rows came from,
# how far they reach, and what it would cost to be wrong.
