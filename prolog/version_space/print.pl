:- module(vs_print,
          [ print_space/1,              % +Space
            print_space/2,              % +Space, +Options
            print_trace/1,              % +Space
            print_trace/2               % +Space, +Options
          ]).
:- use_module(conflict, [space_conflict/2]).
:- use_module(space).
:- use_module(textbook, [space_step/3]).
:- autoload(library(apply), [foldl/5]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [member/2]).
:- autoload(library(option), [option/3]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> Spaces and traces, as text */

%!  print_space(+Space) is det.
%!  print_space(+Space, +Options) is det.
%
%   Prints the status, the size and the boundaries of Space, or its conflict.
%   Options:
%
%     - show(+Count)
%       The most members of each boundary to print; by default 20.
%     - time_limit(+Seconds)
%       For the size, and for each boundary; by default 2.

print_space(Space) :-
    print_space(Space, []).

print_space(Space, Options) :-
    space_conflict(Space, Conflict),
    !,
    must_be(list, Options),
    format("Collapsed: no hypothesis fits these examples.~n"),
    forall(member(Number-Example, Conflict), print_example(Number, Example)).
print_space(Space, Options) :-
    option(show(Count), Options, 20),
    must_be(nonneg, Count),
    option(time_limit(Seconds), Options, 2),
    space_size(Space, Size, [time_limit(Seconds)]),
    size_text(Size, Text),
    (   Size == 1
    ->  format("Converged: ~w.~n", [Text])
    ;   format("Open: ~w.~n", [Text])
    ),
    arg(2, Space, Language),
    catch(print_first(Language, 'S', space_specific(Space), Count, Seconds),
          error(infinitely_many(specific, Name), _),
          format("  S: infinitely many, as no positive has a value for ~w~n", [Name])),
    print_first(Language, 'G', space_general(Space), Count, Seconds).

size_text(unknown, "size not counted in time") :-
    !.
size_text(inf, "infinitely many hypotheses") :-
    !.
size_text(1, "1 hypothesis") :-
    !.
size_text(Size, Text) :-
    format(string(Text), "~D hypotheses", [Size]).

print_first(Language, Name, Boundary, Count, Seconds) :-
    Enough is Count + 1,
    (   within(Seconds, findall(H, limit(Enough, call(Boundary, H)), Found))
    ->  findall(H, limit(Count, member(H, Found)), Shown),
        print_boundary(Language, Name, Shown),
        (   Found == Shown
        ->  true
        ;   format("  ~w: ... and more~n", [Name])
        )
    ;   format("  ~w: not found in time~n", [Name])
    ).

% Prints the shortest first.
print_boundary(Language, Name, Hypotheses) :-
    findall(Length-Text,
            ( member(Hypothesis, Hypotheses), hypothesis_text(Language, Hypothesis, Length, Text) ),
            Lines),
    keysort(Lines, Sorted),
    forall(member(_-Text, Sorted), format("  ~w: ~w~n", [Name, Text])).

% Length is the number of conditions.
hypothesis_text(_, none(), 0, nothing) :-
    !.
hypothesis_text(Language, Hypothesis, Length, Text) :-
    conditions(Language, Hypothesis, Conditions),
    length(Conditions, Length),
    (   Conditions == []
    ->  Text = anything
    ;   atomic_list_concat(Conditions, ', ', Text)
    ).

conditions(language(bare, _), Node, Conditions) :-
    findall(Text, (Node \== any(), format(string(Text), "~q", [Node])), Conditions).
conditions(language(vector, Attributes), Vector, Conditions) :-
    foldl(condition, Attributes, Vector, Conditions, []).

condition(Name:Domain, Constraint, Conditions0, Conditions) :-
    (   ( Constraint == any() ; Domain = nodes(_, Constraint) )
    ->  Conditions0 = Conditions
    ;   Conditions0 = [Text|Conditions],
        (   Domain = between(_, _)
        ->  Constraint = between(From, To),
            format(string(Text), "~d =< ~w =< ~d", [From, Name, To])
        ;   Domain = reals(_)
        ->  Constraint = interval(Low, High),
            interval_text(Low, High, Name, Text)
        ;   format(string(Text), "~w = ~q", [Name, Constraint])
        )
    ).

% Both bounds are closed, as in S, or both are open, as in G.
interval_text(open(-inf), open(inf), Name, Text) =>
    format(string(Text), "~w is known", [Name]).
interval_text(open(-inf), open(High), Name, Text) =>
    format(string(Text), "~w < ~w", [Name, High]).
interval_text(open(Low), open(inf), Name, Text) =>
    format(string(Text), "~w > ~w", [Name, Low]).
interval_text(open(Low), open(High), Name, Text) =>
    format(string(Text), "~w < ~w < ~w", [Low, Name, High]).
interval_text(closed(Number), closed(Number), Name, Text) =>
    format(string(Text), "~w = ~w", [Name, Number]).
interval_text(closed(Low), closed(High), Name, Text) =>
    format(string(Text), "~w =< ~w =< ~w", [Low, Name, High]).

print_example(Number, Example) :-
    Example =.. [Sign, Instance],
    format("~d. ~w ~W~n", [Number, Sign, Instance, [quoted(true), spacing(next_argument)]]).

%!  print_trace(+Space) is det.
%!  print_trace(+Space, +Options) is det.
%
%   Prints candidate elimination on the examples of Space: for each, the
%   candidates with their fates, then S, G and the size. Options are those of
%   space_step/3, and candidates(false) to leave the candidates out.

print_trace(Space) :-
    print_trace(Space, []).

print_trace(Space, Options) :-
    must_be_space(Space),
    option(candidates(Wanted), Options, true),
    must_be(boolean, Wanted),
    arg(2, Space, Language),
    forall(space_step(Space, Step, Options), print_step(Language, Wanted, Step)).

print_step(Language, Wanted, step(Number, Example, S, G, Size, Candidates)) :-
    print_example(Number, Example),
    forall(( Wanted == true, member(Candidate, Candidates) ),
           print_candidate(Language, Candidate)),
    print_boundary(Language, 'S', S),
    print_boundary(Language, 'G', G),
    size_text(Size, Text),
    format("  ~w~n", [Text]).

print_candidate(Language, candidate(Boundary, Hypothesis, Fate, Source)) :-
    (   Hypothesis == Source
    ->  Verb = 'drop from'
    ;   Verb = 'try for'
    ),
    upcase_atom(Boundary, Name),
    hypothesis_text(Language, Hypothesis, _, Text),
    fate_text(Fate, Reason),
    format("    ~w ~w: ~w~t~50| (~w)~n", [Verb, Name, Text, Reason]).

fate_text(kept, kept).
fate_text(covers_negative, 'covers the negative').
fate_text(misses_positive, 'misses the positive').
fate_text(not_above_s, 'not above S').
fate_text(not_below_g, 'not below G').
fate_text(redundant, redundant).
