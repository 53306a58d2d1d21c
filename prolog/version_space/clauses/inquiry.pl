:- module(vs_clause_inquiry,
          [ inquiring/4,                % +Bias, +Examples, -Inquiry, :Goal
            inquiry_search/2,           % +Inquiry, -Search
            shortest_fit/3,             % +Inquiry, -Problem, -Body
            smallest_program/4,         % +Inquiry, +Seconds, -Program, -Finished
            inquiry_clash/2,            % +Inquiry, -Clash
            known_member/2,             % +Inquiry, -Clause
            note_member/2               % +Inquiry, +Clause
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(bias, [bias_heads/3]).
:- use_module(pace, [attempt/3, doing/2]).
:- use_module(program).
:- use_module(sample).
:- use_module(search, [with_search/3]).
:- use_module(shortest).

:- meta_predicate inquiring(+, +, -, 0).

/** <module> The shortest clause or, if there is none, the smallest program

An *inquiry* is inquiry(Search, Jobs, Known), and keeps what has been found about
some examples, even by a search that was cut short. There is a job(Problem, Record,
Reach) for each head; or Jobs is hopeless(Clash), if that takes no search to see.
Known is known(Fits, Finished, Members):

  - Fits is `unknown`, `no`, some(Body) or shortest(Body), of the clauses that fit.
  - Finished is `true` once the records hold the smallest program, or there is none.
  - Members are other clauses that were found to fit.

For a program, one clause is sought first, but not for long: the search for several
would find it too. Both look first among the skeletons that have tables. That is
quick, and gives the slow rest of the search a size to beat, and the user an answer
if time runs out.
*/

%!  inquiring(+Bias, +Examples, -Inquiry, :Goal) is nondet.
%
%   Call Goal, for as long as which Inquiry is valid. Examples is Positives-Negatives.
%   Calls within Goal share its search if they have the same Bias, and Inquiry itself
%   if they have the same Examples too.

inquiring(Bias, Examples, Inquiry, Goal) :-
    ( nb_current(vs_inquiry, Outer) -> true ; Outer = none ),
    (   Outer = shared(Same, Others, Earlier),
        same_term(Same, Bias)
    ->  (   Others == Examples
        ->  Inquiry = Earlier
        ;   inquiry_search(Earlier, Search),
            new_inquiry(Search, Examples, Inquiry)
        ),
        call(Goal)
    ;   with_search(Bias, Search,
                    (   new_inquiry(Search, Examples, Inquiry),
                        b_setval(vs_inquiry, shared(Bias, Examples, Inquiry)),
                        Goal,
                        b_setval(vs_inquiry, Outer)
                    ))
    ).

new_inquiry(Search, Positives-Negatives, inquiry(Search, Jobs, Known)) :-
    bias_heads(Search, Positives, Heads),
    (   hopeless(Heads, Positives, Negatives, Clash)
    ->  Jobs = hopeless(Clash),
        Known = known(no, true, [])
    ;   maplist(head_job(Search, Negatives), Heads, Jobs),
        ( Jobs = [_] -> Fits = unknown ; Fits = no ),
        duplicate_term(known(Fits, false, []), Known)
    ).

hopeless(Heads, _, _, [Example]-[]) :-
    memberchk(none-[Example|_], Heads),
    !.
hopeless(_, Positives, Negatives, [Example]-[Example]) :-
    trie_new(Known),
    forall(member(Positive, Positives), trie_update(Known, Positive, pos)),
    member(Example, Negatives),
    trie_lookup(Known, Example, _),
    !.

head_job(Search, Negatives, Head-Positives, job(Problem, Record, listed(Flag))) :-
    new_problem(Search, Head, Positives, Negatives, Problem),
    new_record(Record),
    duplicate_term(skipped(false), Flag).

%!  inquiry_search(+Inquiry, -Search) is det.

inquiry_search(inquiry(Search, _, _), Search).

%!  shortest_fit(+Inquiry, -Problem, -Body) is semidet.
%
%   Body is that of the shortest clause that fits.

shortest_fit(inquiry(_, [Job], Known), Problem, Body) :-
    settle(Job, 0, Known),
    arg(1, Known, shortest(Body)),
    arg(1, Job, Problem).

% No body that fits has fewer than Least literals.
settle(Job, Least, Known) :-
    (   ( arg(1, Known, no) ; arg(1, Known, shortest(_)) )
    ->  true
    ;   shorten(Job, all, Least, Known),
        settled(Known)
    ).

settled(Known) :-
    (   arg(1, Known, some(Body))
    ->  nb_setarg(1, Known, shortest(Body))
    ;   nb_setarg(1, Known, no)
    ).

shorten(job(Problem, _, _), Reach, Least, Known) :-
    doing("seeking one clause that fits", []),
    (   arg(1, Known, some(Longer))
    ->  body_size(Longer, Size),
        Most is Size - 1
    ;   arg(1, Problem, Search),
        get_dict(max_body, Search, Most)
    ),
    (   shortest_body(Problem, Reach, Least, Most, Body)
    ->  nb_setarg(1, Known, some(Body))
    ;   true
    ).

%!  smallest_program(+Inquiry, +Seconds, -Program, -Finished) is det.
%
%   Program lists clauses, each Atom-Goals, or is `none` if none was found. Finished
%   is `true` if it is proved smallest, or there is none.

smallest_program(inquiry(_, Jobs, Known), Seconds, Program, Finished) :-
    (   attempt(Seconds, inf, solve(Jobs, Known))
    ->  Finished = true
    ;   Finished = false
    ),
    (   ( arg(1, Known, some(Body)) ; arg(1, Known, shortest(Body)) )
    ->  Jobs = [job(Problem, _, _)],
        problem_clause(Problem, Body, Clause),
        Program = [Clause]
    ;   ( Jobs = hopeless(_) ; memberchk(job(_, record(inf, _, _), _), Jobs) )
    ->  Program = none
    ;   findall(Clause,
                (   member(job(Problem, record(_, Bodies, _), _), Jobs),
                    member(Body, Bodies),
                    problem_clause(Problem, Body, Clause)
                ),
                Program)
    ).

solve(Jobs, Known) :-
    (   ( arg(2, Known, true) ; arg(1, Known, shortest(_)) )
    ->  true
    ;   arg(1, Known, no)
    ->  several_clauses(Jobs),
        nb_setarg(2, Known, true)
    ;   Jobs = [Job],
        arg(3, Job, Listed),
        attempt(inf, 2_000_000, shorten(Job, Listed, 0, Known)),
        ( arg(1, Known, some(_)) ; \+ skipped(Job) )
    ->  ( skipped(Job) -> settle(Job, 0, Known) ; settled(Known) ),
        solve(Jobs, Known)
    ;   several_clauses(Jobs),
        nb_setarg(2, Known, true),
        Jobs = [Job],
        Job = job(_, record(Size, Bodies, _), _),
        (   Size == inf
        ->  nb_setarg(1, Known, no)
        ;   Bodies = [Body]
        ->  nb_setarg(1, Known, shortest(Body))
        ;   Least is Size - 1,          % no clause that fits is smaller than the program
            settle(Job, Least, Known)
        )
    ).

skipped(job(_, _, listed(skipped(true)))).

several_clauses(Jobs) :-
    forall(member(job(Problem, Record, Listed), Jobs), improve_program(Problem, Listed, Record)),
    forall(( member(Job, Jobs), skipped(Job), Job = job(Problem, Record, _) ),
           improve_program(Problem, all, Record)).

%!  inquiry_clash(+Inquiry, -Clash) is semidet.
%
%   Clash is a few Positives-Negatives that no one clause fits. If no program was
%   found to fit, it has a single positive. Fails if a clause fits all the examples.

inquiry_clash(Inquiry, Clash) :-
    \+ shortest_fit(Inquiry, _, _),
    Inquiry = inquiry(_, Jobs, known(_, Finished, _)),
    (   Jobs = hopeless(Clash)
    ->  true
    ;   Finished == true,
        member(job(Problem, record(inf, _, Uncovered), _), Jobs)
    ->  problem_sample(Problem, _, Negatives),
        Clash = [Uncovered]-Negatives
    ;   Jobs = [job(One, _, _), job(Other, _, _)|_]
    ->  problem_sample(One, [First|_], _),
        problem_sample(Other, [Second|_], _),
        Clash = [First, Second]-[]
    ;   Jobs = [job(Problem, _, _)],
        problem_sample(Problem, Positives, Negatives),
        Clash = Positives-Negatives
    ).

%!  known_member(+Inquiry, -Clause) is nondet.
%!  note_member(+Inquiry, +Clause) is det.
%
%   Clause is the shortest that fits, or one that was noted.

known_member(Inquiry, Clause) :-
    shortest_fit(Inquiry, Problem, Body),
    (   problem_clause(Problem, Body, Clause)
    ;   Inquiry = inquiry(_, _, known(_, _, Members)),
        member(Clause, Members)
    ).

note_member(inquiry(_, _, Known), Clause) :-
    arg(3, Known, Members),
    nb_setarg(3, Known, [Clause|Members]).
