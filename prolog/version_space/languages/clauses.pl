:- module(vs_clauses,
          [ clauses_language/4          % +Declarations, +Module, +Examples, -Language
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../budget', [in_time/3]).
:- use_module('../clauses/background', [new_guard/3]).
:- use_module('../clauses/bias', [must_be_examples/2]).
:- use_module('../clauses/inquiry', [inquiring/4, shortest_fit/3]).
:- use_module('../clauses/sample', [problem_clause/3]).
:- use_module('../clauses/task', [declarations/2, new_task/5, signed/3]).
:- use_module('../clauses/text', [clause_term/2, clause_text/2]).
:- use_module('../space', [complain/3]).
:- autoload('../clauses/general', [consistent/3, general/2, is_consistent/2]).
:- autoload('../clauses/lgg', [lgg/4]).
:- autoload('../clauses/status', [fit_status/3]).
:- autoload('../clauses/subsumption', [frozen_clause/2, generalises/2]).
:- autoload('../clauses/verdicts', [clause_covers/3, judge/3, poll/6, splitting/5]).

/** <module> Definite clauses, as a language

A hypothesis is `Head :- Body`, or a bare Head, and the order is theta-subsumption.
The data is a bias (clauses/bias.pl), and the state is Positives-Negatives. Nothing
is searched until it is asked for.
*/

:- public
    covers/3, more_general/3, top/2, generalisation/4, learn/3, collapsed/2, fitting/3,
    status/3, size/3, specific/3, specific_name/3, general/3, members/3, shortest/5, verdict/4,
    votes/4, question/4, hypothesis/4, instance/3, conditions/4.

:- meta_predicate fitted(+, +, -, -, 0).

%!  clauses_language(+Declarations, +Module, +Examples, -Language) is det.

clauses_language(Given, Module, Examples, vs_clauses:Bias) :-
    declarations(Given, Declarations),
    signed(Examples, Positives, Negatives),
    new_task(Module, Declarations, Positives-Negatives, Bias, Notes),
    forall(member(Note, Notes), print_message(informational, vs_task(Note))).

% Call Goal if a clause fits. Body is the shortest.
fitted(Bias, State, Problem, Body, Goal) :-
    inquiring(Bias, State, Inquiry, ( shortest_fit(Inquiry, Problem, Body), Goal )).

covers(Bias, Term, Example) :-
    arg(1, Example, Atom),
    clause_term(Clause, Term),
    bias{module:Module, max_inferences:Inferences} :< Bias,
    new_guard(Module, Inferences, Guard),
    clause_covers(Guard, Clause, Atom).

more_general(_, Upper, Lower) :-
    clause_term(General, Upper),
    clause_term(Specific, Lower),
    frozen_clause(Specific, Frozen),
    generalises(General, Frozen).

% One step of candidate elimination may have infinitely many results among clauses.
top(_, _) :-
    throw(error(not_in_language(candidate_elimination), _)).

generalisation(_, _, _, _) :-
    throw(error(not_in_language(candidate_elimination), _)).

learn(_, Examples, Positives-Negatives) :-
    signed(Examples, Positives, Negatives).

collapsed(Bias, State) :-
    \+ fitted(Bias, State, _, _, true).

fitting(Bias, State, Term) :-
    once(fitted(Bias, State, Problem, Body, problem_clause(Problem, Body, Clause))),
    clause_term(Clause, Term).

status(Bias, State, Status) :-
    (   fitted(Bias, State, Problem, Body, fit_status(Problem, Body, Found))
    ->  Status = Found
    ;   Status = collapsed
    ).

size(Bias, State, Size) :-
    findall(-, members(Bias, State, _), Members),
    length(Members, Size).

specific(Bias, State, Term) :-
    State = Positives-_,
    once(fitted(Bias, State, problem(Search, Head, _, _, _), _,
                lgg(Search, Head, Positives, Clause))),
    clause_term(Clause, Found),
    Term = Found.

specific_name(_, _, lgg).

general(Bias, State, Term) :-
    fitted(Bias, State, Problem, _, general(Problem, Clause)),
    clause_term(Clause, Found),
    Term = Found.

members(Bias, State, Term) :-
    (   var(Term)
    ->  duplicate_term(Bias, Own),      % a search that waits between answers cannot be shared
        fitted(Own, State, Problem, _, consistent(Problem, 0, Clause)),
        clause_term(Clause, Term)
    ;   clause_term(Clause, Term),
        \+ \+ fitted(Bias, State, Problem, _, is_consistent(Problem, Clause))
    ).

shortest(Bias, State, Count, Seconds, listing(Found, Complete, Optimal)) :-
    Enough is Count + 1,
    duplicate_term(late(false), Late),
    findall(Term, in_time(Seconds, limit(Enough, general(Bias, State, Term)), Late), Terms),
    findall(Term, limit(Count, member(Term, Terms)), Found),
    ( Late == late(false) -> Optimal = true ; Optimal = false ),
    ( Found =@= Terms -> Complete = Optimal ; Complete = false ).

verdict(Bias, State, Atom, Verdict) :-
    instance(Bias, State, Atom),
    once(inquiring(Bias, State, Inquiry, judge(Inquiry, Atom, Verdict))).

votes(Bias, State, Atom, For) :-
    instance(Bias, State, Atom),
    once(inquiring(Bias, State, Inquiry, poll(Inquiry, [Atom], inf, inf, [For-_], _))).

question(Bias, State, Options, Question) :-
    (   option(pool(Offered), Options)
    ->  must_be(list, Offered),
        must_be_examples(Bias, Offered)
    ;   complain(existence_error(option, pool), "a question about clauses comes from a pool", [])
    ),
    option(skip(Skipped), Options, []),
    exclude(among(Skipped), Offered, Pool),
    option(time_limit(Seconds), Options),
    option(voters(Most), Options, inf),
    inquiring(Bias, State, Inquiry, splitting(Inquiry, Pool, Most, Seconds, Question)).

among(Atoms, Atom) :-
    memberchk(Atom, Atoms).

hypothesis(_, _, Term, Term) :-
    must_be(callable, Term).

instance(Bias, _, Atom) :-
    must_be_examples(Bias, [Atom]).

conditions(_, _, Term, [Text]) :-
    clause_text(Term, Text).
