"""Invented people, and short ways to do what they do."""

from django.contrib.auth.models import User
from django.test import Client

from catalog.models import Annotation, ChangeSet, Paper, Survey
from catalog.queries.news.watching import present_keys
from catalog.services import editing, undoing
from catalog.services.history import Changes, change_set
from catalog.services.papers.merging import merge_papers
from catalog.services.team import accounts, api_tokens, screening, watching


def member(name, role="reviewer"):
    user = User.objects.create_user(name, password=f"{name}'s password")
    with change_set(f"Added {name}") as changes:
        accounts.set_role(changes, user, role)
    return user


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def give_token(user):
    with change_set("Made an API token", user) as changes:
        return api_tokens.issue(changes, "Notebook")


def watch(user, subject):
    with change_set("Began to watch", user) as changes:
        watching.watch(changes, subject, present_keys(subject, user))


def merge(kept, absorbed, user=None):
    with change_set("Merged two papers", user) as changes:
        merge_papers(changes, kept, absorbed)


def delete(user, *rows):
    with change_set("Deleted", user) as changes:
        editing.delete(changes, [type(row).objects.get(pk=row.pk) for row in rows])
    return changes.change_set


def edit(user, row, **values):
    with change_set("Edited", user) as changes:
        row = type(row).objects.get(pk=row.pk)
        vars(row).update(values)
        editing.save(changes, row)
    return changes.change_set


def titled(start):
    return Paper.objects.get(title__startswith=start)


def annotate(user, paper, body="A note", **fields):
    with change_set("Annotated a paper", user) as changes:
        editing.save(changes, note := Annotation(paper=paper, body=body, **fields))
    return note


def begin_survey(lead, reviewers, papers, name="Rewards"):
    with change_set("Began a survey", lead) as changes:
        survey = Survey(name=name, criteria="About *rewards*.", reasons=["Off topic", "No results"], lead=lead)
        changes.set_related(changes.create(survey), "reviewers", reviewers)
        screening.add_papers(changes, survey, [paper.pk for paper in papers], "/papers/")
    return survey


def vote(user, paper, decision, reason="Off topic"):
    with change_set("Screened a paper", user) as changes:
        screening.cast(changes, user.votes.get(candidate__paper=paper), decision, reason)


def undo(user, action=None):
    action = action or ChangeSet.objects.first()
    return undoing.undo(Changes(undoing.summary_of(action), user), action)
