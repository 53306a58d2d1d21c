:- module(vs_verdicts,
          [ space_verdict/3,            % +Space, +Instance, -Verdict
            space_votes/3,              % +Space, +Instance, -Votes
            may_be_positive/2,          % +Space, +Instance
            instance_weighting/4        % +Certainty, +Space, +Instance, -Weighting
          ]).
:- use_module(language, [read_instance/3, real_valued/1]).
:- use_module(menus, [covering/4, summary_problem/2]).
:- use_module(search, [specific/2, consistent/2, counter/2, weighted_count/3]).
:- use_module(space, [must_be_consistent/1]).
:- autoload(library(apply), [maplist/3, maplist/4, maplist/5]).
:- set_prolog_flag(optimise, true).

/** <module> What a space says of an instance, without listing G */

%!  space_verdict(+Space, +Instance, -Verdict) is det.
%
%   Verdict is `positive` if every member of Space must cover Instance,
%   `negative` if none may, and else `unknown`. Needs no count.
%
%   ```
%   ?- examples_space([+[a, b], -[x, y]], _Space), space_verdict(_Space, [a, y], Verdict).
%   Verdict = unknown.
%   ```
%
%   @error collapsed_space if Space has no member.

space_verdict(Space, Instance, Verdict) :-
    must_be_consistent(Space),
    (   \+ may_be_positive(Space, Instance)
    ->  Verdict = negative
    ;   \+ may_be_negative(Space, Instance)
    ->  Verdict = positive
    ;   Verdict = unknown
    ).

%!  may_be_positive(+Space, +Instance) is nondet.
%
%   True when some member of Space may cover Instance. An entry that cannot is
%   made as useless as the top.

may_be_positive(Space, Instance) :-
    weighted_problem(may, Space, Instance, problem(Menus0, Negatives), Weighting),
    maplist(if_positive, Menus0, Weighting, Menus),
    consistent(problem(Menus, Negatives), _).

if_positive(menu(Excludes0, Parents, Weights), Covering, menu(Excludes, Parents, Weights)) :-
    maplist(if_covering, Excludes0, Covering, Excludes).

if_covering(Excluded0, Covering, Excluded) :-
    Excluded is Excluded0 * sign(Covering).

% The instance becomes one more negative.
may_be_negative(space(_, _, _, summary(_, _, 1)), _).
may_be_negative(Space, Instance) :-
    weighted_problem(must, Space, Instance, problem(Menus0, Negatives), Weighting),
    maplist(if_negative, Menus0, Weighting, Menus),
    More is Negatives + 1,
    specific(problem(Menus, More), _).

if_negative(menu(Excludes0, Parents, Weights), Covering, menu(Excludes, Parents, Weights)) :-
    maplist(unless_covering, Excludes0, Weights, Covering, Excludes).

unless_covering(Excluded0, Weight, Covering, Excluded) :-
    Excluded is Excluded0 << 1 \/ sign(Weight - Covering).

%!  space_votes(+Space, +Instance, -Votes) is det.
%
%   Votes is the number of members of Space that must cover Instance, or
%   `none` if an attribute is a real number.
%
%   @error collapsed_space if Space has no member.

space_votes(Space, Instance, Votes) :-
    must_be_consistent(Space),
    weighted_problem(must, Space, Instance, Problem, Weighting),
    arg(2, Space, Language),
    (   real_valued(Language)
    ->  Count = none
    ;   counter(Problem, Counter),
        weighted_count(Counter, Weighting, Count)
    ),
    Votes = Count.

weighted_problem(Certainty, Space, Instance, Problem, Weighting) :-
    instance_weighting(Certainty, Space, Instance, Weighting),
    arg(4, Space, Summary),
    summary_problem(Summary, Problem).

%!  instance_weighting(+Certainty, +Space, +Instance, -Weighting) is det.
%
%   Weighting counts only the constraints that `may` or `must` cover Instance.

instance_weighting(Certainty, space(_, Language, _, summary(Menus, _, _)), Instance, Weighting) :-
    read_instance(Language, Instance, Values),
    Vector =.. [values|Values],
    maplist(menu_weights(Certainty, Vector), Menus, Weighting).

menu_weights(Certainty, Vector, Menu, Weights) :-
    Menu = menu(Place, _, _),
    arg(Place, Vector, Value),
    covering(Certainty, Value, Menu, Weights).
